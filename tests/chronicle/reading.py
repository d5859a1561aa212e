import html
import json
import re


def page(person, path):
    reply = person.browser.get(path)
    assert reply.status_code == 200, (path, reply.status_code)
    return html.unescape(reply.text)


def drawings(person, table, query=""):
    """What the browser is given to draw, by the chart's column."""
    text = person.browser.get(f"{table.path}/charts{query}").text
    found = re.findall(r'id="chart-\w+-(\w+)" data-chart="([^"]*)"', text)
    return {column: json.loads(html.unescape(drawing)) for column, drawing in found}


def series(person, table, column, query=""):
    drawing = drawings(person, table, query)[column]
    return {one["name"]: one["values"] for one in drawing["series"]}


def close(table, *characters, die=5, **fields):
    table.act("session.end", characters={one.id: {"die": die} for one in characters}, **fields)
