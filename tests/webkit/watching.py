"""Collects the errors of a hub's pages. WebKit's driver has no way to, so each page is given one script more."""

from aiohttp import web

PATH = "/script-errors"
TAG = f'<script src="{PATH}"></script>'
SCRIPT = f"""{{
  const report = (what) => navigator.sendBeacon("{PATH}", `${{location.pathname}}: ${{what}}`);
  addEventListener("error", ({{ message, filename, lineno, target }}) => {{
    if (message) report(`${{message}} at ${{filename}}:${{lineno}}`);
    else if (target.matches("script, link")) report(`${{target.src ?? target.href}} did not load`);
  }}, true);
  addEventListener("unhandledrejection", ({{ reason }}) => report(`${{reason}} ${{reason?.stack}}`));
  addEventListener("securitypolicyviolation", ({{ blockedURI }}) => report(`${{blockedURI}} was blocked`));
}}"""


def watching(errors):
    @web.middleware
    async def watch(request, handler):
        if (request.method, request.path) == ("GET", PATH):
            return web.Response(text=SCRIPT, content_type="text/javascript")
        if request.path == PATH:
            errors.append(await request.text())
            return web.Response()
        response = await handler(request)
        if response.content_type == "text/html":
            response.text = response.text.replace("<title>", f"{TAG}<title>", 1)
        return response

    return watch
