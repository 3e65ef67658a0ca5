@param String name
<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#${name}"></use></svg>
