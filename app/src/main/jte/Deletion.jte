@import java.util.List
@import memorymcp.memory.*
@import memorymcp.studio.view.*
@param View.Deletion page
!{Card card = page.card();}
@template.layout(frame = page.frame(), title = "Delete", content = @`
  @template.parts.crumbs(page.frame(), List.of(card))
  <h1>Delete for good?</h1>
  <p class="hint">
    Its text, history and links are erased, and that cannot be undone. Archiving hides it from agents and keeps it.
    @if(card.type().level() == Level.TASK)The task's memories and subtasks stay, one level up.@endif
    @if(page.supersedesAnother())What it superseded becomes current again, unless a later memory supersedes that too.@endif
  </p>
  <ul class="rows below">@template.parts.row(card = card, dates = page.frame().dates())</ul>
  <div class="actions below">
    @template.parts.post(to = Href.memory("/delete", card.id()), label = "Delete for good", look = "danger final")
    @if(card.status() != Status.ARCHIVED)@template.parts.post(to = Href.memory("/archive", card.id()), label = "Archive instead")@endif
    <a class="button quiet" href="${Href.of(card).text()}">Cancel</a>
  </div>
`)
