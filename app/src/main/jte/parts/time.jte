@import memorymcp.studio.view.Dates
@param Dates dates
@param String at
<time datetime="${at}" title="${dates.minute(at)}">${dates.ago(at)}</time>
