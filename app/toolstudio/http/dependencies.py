"""What any route may ask for in its signature."""

from typing import Annotated

from fastapi import Depends, Request

from toolstudio.db.database import Database
from toolstudio.i18n.translator import Translator, translator_for

# Cookies are shared by all ports of a host, so their names say whose they are.
COOKIE = "toolstudio_{}".format


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


Db = Annotated[Database, Depends(_database)]


def translator_of(request: Request) -> Translator:
    """A language that was chosen in the studio wins over the browser's own."""
    ranges = request.headers.get("accept-language", "").split(",")
    accepted = [language_range.partition(";")[0] for language_range in ranges]
    return translator_for([request.cookies.get(COOKIE("language"), ""), *accepted])


async def _translator(request: Request) -> Translator:
    return translator_of(request)


ThisTranslator = Annotated[Translator, Depends(_translator)]
