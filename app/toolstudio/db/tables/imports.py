"""What each source of a toolset held when it was imported: the base of the next merge."""

from sqlmodel import Field, SQLModel

from toolstudio.db.tables.columns import part_of


class ImportBaseRow(SQLModel, table=True):
    __tablename__ = "import_base"

    toolset_id: str = part_of("toolset", primary_key=True)
    source_id: str = Field(primary_key=True)
    # The revision that the import left. Restoring an earlier one brings back the earlier base.
    revision: int = Field(primary_key=True)
    format: str
    # A design file, in which each tool has the id that it has in the toolset. It is empty if a
    # revision was restored that is older than what is remembered of the source.
    document: str
