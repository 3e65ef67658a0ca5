@import gg.jte.Content
@param String title
@param Content body
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <title>${title} · Memory studio</title>
  <link rel="icon" href="/static/icon.svg">
  <link rel="stylesheet" href="/static/studio.css">
  <script src="/static/studio.js" defer></script>
</head>
<body>
${body}
</body>
</html>
