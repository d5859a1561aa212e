"""Each function lists the ways in which today's form would break a program written for the old."""

_PROSE = {"title", "description", "summary", "examples", "tags"}
_AT_LEAST = {"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}
_AT_MOST = {"minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"}
_BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def lost_values(then, now, where=""):
    """None stands for any value."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, one in then.items():
            if name in now:
                yield from lost_values(one, now[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
    elif isinstance(then, list) and isinstance(now, list) and len(now) >= len(then):
        for index, one in enumerate(then):
            yield from lost_values(one, now[index], f"{where}[{index}]")
    elif then is not None and then != now:
        yield f"{where} was {then!r} and is {now!r}"


def broken_calls(then, now):
    """Both are lists of [name, kind, has a default]."""
    today = {name: (kind, default) for name, kind, default in now}
    kinds = {kind for kind, _ in today.values()}
    for index, (name, kind, default) in enumerate(then):
        if kind.startswith("VAR_"):
            kept = kind in kinds
        elif kind == "KEYWORD_ONLY":
            kept = name in today and today[name][0] != "POSITIONAL_ONLY"
        else:
            here = now[index] if index < len(now) else ("", "")
            kept = here[1] in _BY_POSITION and (
                kind == "POSITIONAL_ONLY" or here[:2] == [name, kind]
            )
        if not kept:
            yield f"{name} is gone or has moved"
        elif default and not today.get(name, ("", True))[1]:
            yield f"{name} has lost its default"
    known = {name for name, _, _ in then}
    for name, (kind, default) in today.items():
        if name not in known and not default and not kind.startswith(("VAR_", "POSITIONAL_ONLY")):
            yield f"{name} is new and required"


class Schemas:
    """Two OpenAPI documents. References are followed, so a schema's own name is free to change."""

    def __init__(self, then, now):
        self.then, self.now = then, now

    def broken(self):
        for path, methods in self.then["paths"].items():
            for method, then in methods.items():
                where = f"{method.upper()} {path}"
                if now := self.now["paths"].get(path, {}).get(method):
                    yield from self._operation(then, now, where)
                else:
                    yield f"{where} is gone"

    def _operation(self, then, now, where):
        if then["operationId"] != now["operationId"]:
            yield f"{where} has another operationId"
        yield from self._narrowed(_as_object(then), _as_object(now), where)
        bodies = now.get("requestBody", {}).get("content", {})
        for kind, body in then.get("requestBody", {}).get("content", {}).items():
            if kind in bodies:
                yield from self._narrowed(body["schema"], bodies[kind]["schema"], where)
            else:
                yield f"{where} no longer takes {kind}"
        for status, reply in then["responses"].items():
            for kind in reply.get("content", ()):
                if kind not in now["responses"].get(status, {}).get("content", ()):
                    yield f"{where} no longer answers {status} with {kind}"

    def _narrowed(self, then, now, where):
        then, now = _followed(then, self.then), _followed(now, self.now)
        if then.get("default") is not None and then["default"] != now.get("default"):
            yield f"{where} has another default"
        if "anyOf" in then or "anyOf" in now:
            for option in then.get("anyOf", [then]):
                tries = [
                    list(self._narrowed(_bare(option), one, where))
                    for one in now.get("anyOf", [now])
                ]
                yield from min(tries, key=len)
            return
        for name in now.keys() - _PROSE - {"default"}:
            yield from self._keyword(name, then.get(name), now[name], where)
        if "properties" in then and "properties" not in now:
            yield f"{where} has lost its fields"

    def _keyword(self, name, then, now, where):
        if name == "properties":
            for field, one in (then or {}).items():
                if field in now:
                    yield from self._narrowed(one, now[field], f"{where} {field}")
                else:
                    yield f"{where} {field} is gone"
        elif name == "x-labels":
            yield from (f"{where} {key} has lost its label" for key in then or () if key not in now)
        elif isinstance(then, dict) and isinstance(now, dict):
            yield from self._narrowed(then, now, f"{where} {name}")
        elif not _as_wide(name, then, now):
            yield f"{where}: {name} was {then} and is {now}"


def _as_wide(name, then, now):
    if name == "required":
        return set(now) <= set(then or ())
    if then is None:
        return False
    if name == "enum":
        return set(then) <= set(now)
    return now >= then if name in _AT_LEAST else now <= then if name in _AT_MOST else now == then


def _bare(schema):
    return {name: one for name, one in schema.items() if name != "default"}


def _followed(schema, document):
    if "$ref" not in schema:
        return schema
    named = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return named | {name: one for name, one in schema.items() if name != "$ref"}


def _as_object(operation):
    named = {f"{one['in']}:{one['name']}": one for one in operation.get("parameters", ())}
    return {
        "properties": {name: one["schema"] for name, one in named.items()},
        "required": [name for name, one in named.items() if one.get("required")],
    }
