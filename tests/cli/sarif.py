"""What the SARIF 2.1.0 standard and GitHub's code scanning require of the objects that clrlayout writes.

The official schema is not in the repository, and no Debian package has it. STANDARD states its requirements for our
objects, and refuses every other key, so a new key must be looked up before it passes. With SARIF_SCHEMA set to a copy
of the official file, each log is held to that as well.
"""

import json
import os
import re
from urllib.parse import unquote, urlsplit

import jsonschema

STRING = {"type": "string"}
BOOLEAN = {"type": "boolean"}
LEVEL = {"enum": ["none", "note", "warning", "error"]}


def closed(*required, **properties):
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def listed(items, **limits):
    return {"type": "array", "items": items, **limits}


def at_least(minimum):
    return {"type": "integer", "minimum": minimum}


MESSAGE = closed("text", text=STRING)
HELP = closed("text", text=STRING, markdown=STRING)
ARTIFACT = closed(uri=STRING, uriBaseId=STRING)
REGION = closed("startLine", startLine=at_least(1), startColumn=at_least(1), endLine=at_least(1), endColumn=at_least(1))
LOCATION = closed(
    id=at_least(-1), message=MESSAGE,
    physicalLocation=closed("artifactLocation", artifactLocation=ARTIFACT, region=REGION),
    logicalLocations=listed(closed(fullyQualifiedName=STRING, kind=STRING), uniqueItems=True))
REPLACEMENT = closed("deletedRegion", deletedRegion=REGION, insertedContent=closed(text=STRING))
CHANGE = closed("artifactLocation", "replacements", artifactLocation=ARTIFACT,
                replacements=listed(REPLACEMENT, minItems=1))
FIX = closed("artifactChanges", description=MESSAGE, artifactChanges=listed(CHANGE, minItems=1, uniqueItems=True))
RESULT = closed(
    "message", ruleId=STRING, ruleIndex=at_least(-1), level=LEVEL, message=MESSAGE, locations=listed(LOCATION),
    partialFingerprints={"type": "object", "additionalProperties": STRING},
    relatedLocations=listed(LOCATION, uniqueItems=True), fixes=listed(FIX, uniqueItems=True))
RULE = closed("id", id=STRING, name=STRING, shortDescription=HELP, fullDescription=HELP, help=HELP,
              defaultConfiguration=closed(level=LEVEL, enabled=BOOLEAN))
DRIVER = closed("name", name=STRING, version=STRING, rules=listed(RULE, uniqueItems=True))
INVOCATION = closed("executionSuccessful", executionSuccessful=BOOLEAN,
                    toolExecutionNotifications=listed(closed("message", message=MESSAGE, level=LEVEL)))
RUN = closed(
    "tool", tool=closed("driver", driver=DRIVER), invocations=listed(INVOCATION), results=listed(RESULT),
    columnKind={"enum": ["utf16CodeUnits", "unicodeCodePoints"]},
    newlineSequences=listed(STRING, minItems=1, uniqueItems=True))
STANDARD = closed("version", "runs", version={"const": "2.1.0"}, runs=listed(RUN), **{"$schema": STRING})

# RFC 3986, for a path. The jsonschema package checks the format of a URI only where another package is installed.
URI_PATH = re.compile(r"(?:[A-Za-z0-9._~!$&'()*+,;=:@/-]|%[0-9A-Fa-f]{2})+")


class Invalid(AssertionError):
    pass


def require(holds, requirement, value):
    if not holds:
        raise Invalid(f"{requirement}: {str(value)[:500]}")


def check_schema(log, schema):
    for error in jsonschema.Draft7Validator(schema).iter_errors(log):
        raise Invalid(f"the schema, at {list(error.absolute_path)}: {error.message[:500]}")


def check_message(message):
    require(message["text"], "a message has text", message)
    require(not re.search("[{}]", re.sub(r"\{\{|\}\}", "", message["text"])), "braces are doubled", message)
    require(not re.search(r"(?<!\\)\]\(", message["text"]), "text is not taken for a link", message)


def check_artifact(artifact):
    uri = artifact.get("uri", "")
    require(URI_PATH.fullmatch(uri), "a URI is encoded and not empty", artifact)
    if ":" in uri.split("/")[0]:
        require(uri.startswith("file://"), "an absolute URI has the checkout's scheme", artifact)
        require("uriBaseId" not in artifact, "an absolute URI has no base", artifact)
    else:
        require(not uri.startswith("/"), "a relative URI starts at the checkout", artifact)
    require(not {".", ".."} & set(unquote(urlsplit(uri).path).split("/")), "a URI has no dot segments", artifact)
    require(not uri.endswith("/"), "a URI names a file", artifact)


def check_region(region):
    require(len(region) == 4, "a region has both of its ends", region)
    require((region["startLine"], region["startColumn"]) <= (region["endLine"], region["endColumn"]),
            "a region does not end before it starts", region)


def check_location(location):
    require("physicalLocation" in location, "a location is physical", location)
    check_artifact(location["physicalLocation"]["artifactLocation"])
    check_region(location["physicalLocation"].get("region", {}))


def check_rule(rule):
    require(len(rule.get("name", "")) <= 255, "a rule's name has at most 255 characters", rule)
    for key in ("shortDescription", "fullDescription", "help"):
        require(key in rule, f"a rule has {key}", rule)
        check_message(rule[key])
        require(key == "help" or len(rule[key]["text"]) <= 1000, "a description has at most 1,000 characters", rule)


def check_result(result, rules):
    index = result.get("ruleIndex", -1)
    require(0 <= index < len(rules) and rules[index]["id"] == result.get("ruleId"), "a result names its rule", result)
    check_message(result["message"])
    require(1 <= len(result.get("locations", [])) <= 10, "a result has from 1 to 10 locations", result)
    related = result.get("relatedLocations", [])
    require(len(related) < 1000, "a result has at most 1,000 locations in all", len(related))
    require(len({each.get("id") for each in related}) == len(related), "the ids of locations differ", related)
    for location in result["locations"] + related:
        check_location(location)
    line_hash = result.get("partialFingerprints", {}).get("primaryLocationLineHash", "")
    require(re.fullmatch(r"[0-9a-f]+:[1-9]\d*", line_hash), "a result has the hash of its line", result)
    for change in (change for fix in result.get("fixes", []) for change in fix["artifactChanges"]):
        check_artifact(change["artifactLocation"])
        for replacement in change["replacements"]:
            check_region(replacement["deletedRegion"])


def check_limits(log):
    require(1 <= len(log["runs"]) <= 20, "a file has from 1 to 20 runs", len(log["runs"]))
    for run in log["runs"]:
        for name, items in (("results", run.get("results")), ("rules", run["tool"]["driver"].get("rules"))):
            require(items is not None and len(items) <= 25_000, f"a run has a list of at most 25,000 {name}", name)


def check_for_github(log):
    """Also checks what the standard's prose requires and its schema cannot say."""
    require(log.get("$schema", "").startswith("https://"), "a log names its schema", log.get("$schema"))
    check_limits(log)
    for run in log["runs"]:
        rules = run["tool"]["driver"]["rules"]
        require(len({rule["id"] for rule in rules}) == len(rules), "the ids of rules differ", rules)
        require("columnKind" in run, "a run says how it counts columns", list(run))
        for rule in rules:
            check_rule(rule)
        for result in run["results"]:
            check_result(result, rules)
        prints = [json.dumps(result["partialFingerprints"]) for result in run["results"]]
        require(len(set(prints)) == len(prints), "the fingerprints of results differ", prints)


def validate(log):
    """Raises Invalid, which names the requirement that `log` breaks."""
    check_schema(log, STANDARD)
    if os.environ.get("SARIF_SCHEMA"):
        with open(os.environ["SARIF_SCHEMA"], encoding="utf-8") as official:
            check_schema(log, json.load(official))
    check_for_github(log)
