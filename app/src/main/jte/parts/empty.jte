@import gg.jte.Content
@param String heading
@param Content advice
<div class="empty">
  <h2>${heading}</h2>
  ${advice}
</div>
