@import memorymcp.studio.view.View
@param View.Problem page
@template.shell(title = page.heading(), body = @`
  <main class="alone">
    <img src="/static/icon.svg" alt="" width="40" height="40">
    <h1>${page.heading()}</h1>
    <p role="alert">${page.message()}</p>
    <p><a class="button" href="/">All projects</a></p>
  </main>
`)
