"""Previewing and downloading a toolset, or some of its tools, in another format."""

from fastapi import APIRouter, Response, UploadFile
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from toolstudio.clients.client import Local
from toolstudio.clients.registry import setups
from toolstudio.design.bindings.shell_words import shell_words
from toolstudio.design.listing import IncompleteListing
from toolstudio.design.profile_design import profile_named
from toolstudio.errors import BadInput
from toolstudio.formats.conversion import Exported
from toolstudio.formats.documents import spec_sheet
from toolstudio.formats.registry import GROUPS, format_named
from toolstudio.http import downloads
from toolstudio.http.fields import Ids, Text
from toolstudio.http.permissions import CanRead
from toolstudio.i18n.message import Message
from toolstudio.services.jobs import conversion
from toolstudio.services.toolsets import toolsets
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter()


@router.get(urls.export.path)
def preview(
    access: CanRead,
    page: ThisPage,
    format_name: str,
    tool: Ids = (),
    profile: str | None = None,
    file: str = "",
) -> Response:
    format_ = format_named(format_name)
    try:
        design = toolsets.load(access, tool, profile)
        exported, refusal = conversion.export(design, format_name, page.translator.language), None
    except BadInput as error:
        exported, refusal = Exported([]), error
    files = exported.files
    return page.render(
        "exports/page.html",
        groups=GROUPS,
        format=format_,
        format_name=format_name,
        selected=tool,
        profile=profile and profile_named(access.settings, profile),
        exported=exported,
        shown=next((f for f in files if f.path == file), files[0] if files else None),
        sheet=Markup(spec_sheet.html_body(files[0].text))
        if format_.id == "html" and files
        else None,
        refusal=refusal,
        needs_listing=isinstance(refusal, IncompleteListing),
    )


@router.get(urls.download_export.path)
def download(
    access: CanRead,
    page: ThisPage,
    format_name: str,
    tool: Ids = (),
    profile: str | None = None,
    update: bool = False,
) -> Response:
    design = toolsets.load(access, tool, profile)
    return downloads.attachment(page.translator, design, format_name, update)


@router.post(urls.update_steps.path)
def update_steps(
    access: CanRead,
    page: ThisPage,
    file: UploadFile | None = None,
    tool: Ids = (),
    profile: str | None = None,
) -> Response:
    design = toolsets.load(access, tool, profile)
    steps = conversion.update_steps(design, file.file.read()) if file else None
    return page.fragment("exports/update_steps.html", steps=steps)


@router.post(urls.proxy_setups.path)
def proxy_setups(access: CanRead, page: ThisPage, server: Text = "", file: Text = "") -> Response:
    """The server's command is only put into text. The studio never runs it."""
    words = shell_words(server.strip())
    if not (words and file.strip()):
        raise BadInput(Message("Give the server's address or command, and the file's path."))
    target = words if len(words) == 1 and "://" in words[0] else ["--", *words]
    launch = Local("toolstudio", ["proxy", file.strip(), *target])
    return page.fragment("components/setups.html", setups=setups(access.settings.slug, launch))


@router.get(urls.spec_sheet.path)
def printable_sheet(
    access: CanRead, page: ThisPage, tool: Ids = (), profile: str | None = None
) -> Response:
    design = toolsets.load(access, tool, profile)
    [file] = conversion.export(design, "html", page.translator.language).files
    return HTMLResponse(file.text, headers={"Content-Security-Policy": spec_sheet.POLICY})
