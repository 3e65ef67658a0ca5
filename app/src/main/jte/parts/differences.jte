@import java.util.List
@import memorymcp.studio.view.*
@param List<Difference> differences
<dl class="differences">
  @for(Difference difference : differences)
    <dt>${difference.field()}</dt>
    <dd lang="${difference.language()}">@template.parts.runs(difference.runs())</dd>
  @endfor
</dl>
