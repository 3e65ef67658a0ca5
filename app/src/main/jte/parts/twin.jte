@import memorymcp.memory.*
@import memorymcp.studio.view.*
@param View.DuplicateQueue page
@param Card card
@param Card other
@template.parts.row(card = card, dates = page.frame().dates(), twin = other, actions = @`
  @template.parts.post(to = Href.memory("/link", card.id()).with("other", other.id()).with("relation", Relation.SUPERSEDES).with("back", page.here().text()), label = "Keep this one")
`)
