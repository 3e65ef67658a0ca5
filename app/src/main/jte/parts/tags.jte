@import memorymcp.memory.*
@import memorymcp.studio.view.Words
@param Card card
<span class="type ${card.type().wire()}">${Words.label(card.type())}</span>
@if(card.status() != Status.ACTIVE)<span class="tag">${Words.label(card.status())}</span>@endif
