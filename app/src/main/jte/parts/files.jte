@import java.util.List
@import memorymcp.files.*
@import memorymcp.studio.view.Words
@param List<CheckedFile> files
<ul class="files">
  @for(CheckedFile file : files)
    <li><code>${file.anchor().reference()}</code> <span class="state ${file.state().wire()}">${Words.state(file)}</span></li>
  @endfor
</ul>
