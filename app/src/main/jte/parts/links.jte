@import memorymcp.memory.*
@import memorymcp.studio.view.*
@param Card card
@param LinkPicture picture
<section id="links">
  <header>
    <h2>Links</h2>
    <a class="button quiet" href="${Href.memory("/link", card.id()).text()}">@template.parts.icon("plus")Add a link</a>
  </header>
  @if(picture.size() == 0)
    <p class="hint">Nothing is linked yet. Links lead an agent from this to what it depends on or affects.</p>
  @else
    <div class="picture">
      @template.parts.linkSide(picture.incoming(), "in")
      <div class="node centre ${card.type().wire()}"><div><small>This ${Words.label(card.type()).toLowerCase(java.util.Locale.ROOT)}</small><span lang="${Words.language(card.title())}">${Words.title(card)}</span></div></div>
      @template.parts.linkSide(picture.outgoing(), "out")
    </div>
    @if(picture.size() >= Limits.LINKS_SHOWN)<p class="hint">At most the ${Limits.LINKS_SHOWN} most recent links are shown.</p>@endif
  @endif
</section>
