"""A toolset's webhooks, and the hosts that an admin lets them call."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response

from toolstudio.db.enums import WebhookFormat
from toolstudio.http.dependencies import Db
from toolstudio.http.fields import Flag, Text
from toolstudio.http.permissions import NEEDS_BROWSER_SESSION, Admin, CanRead, IsOwner
from toolstudio.i18n.message import Message
from toolstudio.services.webhooks import hooks, hosts
from toolstudio.services.webhooks.events import EVENT_LABELS
from toolstudio.services.webhooks.hooks import WebhookOptions
from toolstudio.web import urls
from toolstudio.web.page import ThisPage

router = APIRouter(dependencies=[NEEDS_BROWSER_SESSION])


async def _options(
    language: Text,
    label: Text = "",
    event: Annotated[tuple[str, ...], Form()] = (),
    is_on: Flag = False,
) -> WebhookOptions:
    return WebhookOptions(label.strip(), language, event, is_on)


Options = Annotated[WebhookOptions, Depends(_options)]


@router.get(urls.webhook_hosts.path)
def allowed_hosts(db: Db, page: ThisPage, _: Admin) -> Response:
    return page.render("webhooks/hosts.html", hosts=hosts.allowed(db))


@router.post(urls.webhook_hosts.path)
def allow_host(db: Db, page: ThisPage, admin: Admin, host: Text) -> Response:
    hosts.allow(db, admin, host.strip())
    return page.reload()


@router.post(urls.remove_webhook_host.path)
def disallow_host(db: Db, page: ThisPage, admin: Admin, origin: Text) -> Response:
    hosts.disallow(db, admin, origin)
    return page.reload()


@router.get(urls.webhooks.path)
def show(access: CanRead, page: ThisPage) -> Response:
    listed = hooks.list_webhooks(access)
    return page.render(
        "webhooks/page.html",
        hooks=listed,
        deliveries={
            it.id: hooks.recent_deliveries(access, it.id) for it in listed if access.is_owner
        },
        hosts=hosts.allowed(access.database),
        EVENT_LABELS=EVENT_LABELS,
    )


@router.post(urls.webhooks.path)
def add(
    access: IsOwner,
    page: ThisPage,
    url: Text,
    format: Annotated[WebhookFormat, Form()],
    options: Options,
) -> Response:
    secret = hooks.add(access, page.config, url.strip(), format, options, page.public_url)
    return page.fragment("webhooks/added.html", secret=secret, format=format)


@router.post(urls.webhook.path)
def change(access: IsOwner, page: ThisPage, webhook_id: str, options: Options) -> Response:
    hooks.change(access, webhook_id, options)
    return page.reload([Message("The webhook was saved.")])


@router.post(urls.remove_webhook.path)
def remove(access: IsOwner, page: ThisPage, webhook_id: str) -> Response:
    hooks.remove(access, webhook_id)
    return page.reload()


@router.get(urls.deliveries.path)
def deliveries(access: IsOwner, page: ThisPage, webhook_id: str) -> Response:
    recent = hooks.recent_deliveries(access, webhook_id)
    return page.fragment("webhooks/deliveries_update.html", webhook_id=webhook_id, recent=recent)


@router.post(urls.test_webhook.path)
def send_test(access: IsOwner, page: ThisPage, webhook_id: str) -> Response:
    hooks.send_test(access, webhook_id)
    return deliveries(access, page, webhook_id)


@router.post(urls.deliveries.path)
def send_again(access: IsOwner, page: ThisPage, webhook_id: str, delivery_id: Text) -> Response:
    hooks.send_again(access, webhook_id, delivery_id)
    return deliveries(access, page, webhook_id)
