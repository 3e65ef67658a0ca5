@import gg.jte.Content
@param String heading
@param Content advice
<div class="empty">
  <h3>${heading}</h3>
  ${advice}
</div>
