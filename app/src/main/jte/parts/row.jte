@import gg.jte.Content
@import memorymcp.memory.Card
@import memorymcp.studio.view.*
@param Card card
@param Dates dates
@param String query = ""
@param Card twin = null
@param Content remark = null
@param Content actions = null
<li class="row ${card.status().wire()}">
  <div class="text" lang="${Words.language(card.title(), card.summary())}">
    <a class="title" href="${Href.of(card).text()}">@template.parts.runs(runs = twin != null ? Run.contrasting(Words.title(twin), Words.title(card)) : Run.highlighting(query, Words.title(card)))</a>
    <p class="gist">@template.parts.runs(runs = twin != null ? Run.contrasting(Words.summary(twin), Words.summary(card)) : Run.highlighting(query, Words.summary(card)))</p>
    <div class="meta" lang="en">
      @template.parts.tags(card)
      @template.parts.time(dates, card.updatedAt())
      ${remark}
    </div>
  </div>
  @if(actions != null)<div class="actions">${actions}</div>@endif
</li>
