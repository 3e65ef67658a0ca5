@import java.util.List
@import memorymcp.memory.Card
@import memorymcp.studio.view.*
@param Frame frame
@param List<Card> above
<nav class="crumbs" aria-label="Place in the tree">
  <a href="${Href.project("", frame.projectId()).text()}">${frame.projectName()}</a>
  @for(Card card : above)<a href="${Href.of(card).text()}" lang="${Words.language(card.title())}">${Words.title(card)}</a>@endfor
</nav>
