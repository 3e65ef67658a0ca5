@import memorymcp.memory.*
@import memorymcp.memory.Counts
@import memorymcp.studio.view.*
@param View.Memory page
!{Node node = page.detail().node(); Dates dates = page.frame().dates();}
<aside class="facts" aria-label="Details">
  <dl>
    @if(!page.detail().files().isEmpty())
      <div><dt>Files</dt><dd>@template.parts.files(page.detail().files())</dd></div>
    @endif
    @if(node.source() != null)
      <div><dt>Source</dt><dd>@if(Words.isWebAddress(node.source()))<a href="${node.source()}" rel="noopener noreferrer nofollow">${node.source()}</a>@else${node.source()}@endif</dd></div>
    @endif
    @if(node.card().type().isAtomic())
      <div><dt>Importance</dt><dd><meter value="${node.card().importance()}" aria-hidden="true"></meter> ${node.card().importance()}</dd></div>
    @endif
    @if(node.author() != null)<div><dt>Written by</dt><dd>${node.author()}</dd></div>@endif
    <div><dt>Created</dt><dd>${dates.minute(node.createdAt())}</dd></div>
    <div><dt>History</dt><dd>
      @if(page.earlierVersions() == 0)
        Never rewritten
      @else
        <a href="${Href.memory("/history", node.id()).text()}">${Counts.of(page.earlierVersions(), "earlier version", "earlier versions")}</a>
      @endif
    </dd></div>
    @if(node.metadataJson() != null)<div><dt>Metadata</dt><dd><code>${Texts.shorten(node.metadataJson(), Limits.SUMMARY)}</code></dd></div>@endif
    <div><dt>Id</dt><dd><code>${node.id()}</code></dd></div>
  </dl>
</aside>
