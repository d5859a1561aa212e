"""An empty spreadsheet with a campaign's columns. It has no example row, which would import."""

from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font

from forcesheet.campaigns.models import Member
from forcesheet.campaigns.systems import systems_of
from forcesheet.exchange.download import Download
from forcesheet.exchange.safe_csv import as_csv
from forcesheet.exchange.spreadsheet.columns import Column, columns_for
from forcesheet.exchange.spreadsheet.grid import letter

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#: The sheet that explains the columns. It looks like a party with a column for each character.
GUIDE = "Guide"


def _offered(viewer: Member) -> dict[str, Column]:
    columns = columns_for(*(system.key for system in systems_of(viewer.campaign)))
    split_up = {column.path[:2] for column in columns.all if len(column.path) > 2}
    return {
        columns.header(column): column
        for column in columns.all
        if column.path not in split_up and (viewer.is_gm or not column.gm_only)
    }


def _title(viewer: Member) -> str:
    return f"party template {viewer.campaign.name}"


def csv_template(viewer: Member) -> Download:
    return as_csv(_title(viewer), [_offered(viewer)])


def xlsx_template(viewer: Member) -> Download:
    offered = _offered(viewer)
    book = Workbook()
    party, guide = book.worksheets[0], book.create_sheet(GUIDE)
    party.title = "Party"
    party.append(list(offered))
    party.freeze_panes = "B2"
    guide.append(["Column", "What to type. Only the name is needed; an empty cell sets nothing."])
    for index, (header, column) in enumerate(offered.items()):
        is_wide = column.spec.type in ("string", "array", "object")
        party.column_dimensions[letter(index)].width = max(len(header) + 4, 24 * is_wide)
        guide.append([header, f"{_wanted(column)} {column.spec.help}".strip()])
    guide.column_dimensions["A"].width, guide.column_dimensions["B"].width = 40, 90
    for cell in guide["B"]:
        cell.alignment = Alignment(wrap_text=True)
    for cell in (*party[1], *guide[1]):
        cell.font = Font(bold=True)
    file = BytesIO()
    book.save(file)
    return Download(_title(viewer), "xlsx", XLSX, file.getvalue())


def _wanted(column: Column) -> str:
    spec, item = column.spec, column.spec.item
    if item is None:
        if spec.type in ("integer", "number"):
            kind = "A whole number" if spec.type == "integer" else "A number"
            none = ", or “none”" if spec.optional else ""
            return f"{kind} from {spec.low:,} to {spec.high:,}{none}."
        if spec.choices:
            return f"One of: {', '.join(spec.choices.values())}."
        return "Yes or no." if spec.type == "boolean" else "Text."
    choices = ", ".join(item.choices.values())
    if spec.type == "object" and item.type != "boolean":
        return f"Entries like “name: value”, with semicolons between them. {choices}".strip()
    listed = "Names, with semicolons between them."
    if column.counted == "quantity":
        return f"{listed} For several, add “x2”."
    if column.counted:
        return f"{listed} A number after a name is its {item.fields[column.counted].label.lower()}."
    return f"{listed} {choices}".strip()
