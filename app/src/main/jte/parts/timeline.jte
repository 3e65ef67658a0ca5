@import java.util.List
@import memorymcp.memory.*
@import memorymcp.studio.view.*
@param List<Node> chain
@param String shownId
@param Dates dates
<section id="timeline">
  <header><h2>Timeline</h2></header>
  <ol class="timeline">
    @for(Node step : chain)
      <li class="${step.card().status().wire()}" aria-current="${step.id().equals(shownId) ? "step" : null}">
        <p class="meta"><time datetime="${step.createdAt()}">${dates.day(step.createdAt())}</time>
          <span class="tag ${step.card().status() == Status.ACTIVE ? "good" : ""}">${step.card().status() == Status.ACTIVE ? "Current" : Words.label(step.card().status())}</span>
          @if(step.author() != null)<span>by ${step.author()}</span>@endif
        </p>
        <div lang="${Words.language(step.card().title(), step.card().summary())}">
          <a class="title" href="${Href.of(step.card()).text()}">${Words.title(step.card())}</a>
          @if(!step.id().equals(shownId))<p class="gist">${Words.summary(step.card())}</p>@endif
        </div>
      </li>
    @endfor
  </ol>
</section>
