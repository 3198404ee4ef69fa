"""Answers the `gh api` calls for one pull request's comments, from the JSON file that STAND_IN_STATE names."""

import argparse
import json
import os
import sys
from pathlib import Path

COMMENTS = "repos/harbour/agents/issues/7/comments"
PAGE = 100

parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["api"])
parser.add_argument("endpoint")
parser.add_argument("--method", default="GET")
parser.add_argument("--paginate", action="store_true")
parser.add_argument("--input", choices=["-"])
call = parser.parse_args()
file = Path(os.environ["STAND_IN_STATE"])
state = json.loads(file.read_text())
comments, endpoint = state["comments"], call.endpoint.partition("?")[0]

if not os.environ.get("GH_TOKEN"):
    sys.exit("gh: set the GH_TOKEN environment variable")
if (call.method != "GET" and state["read_only"]) or (endpoint == "user" and state["user"]["type"] == "Bot"):
    sys.exit("gh: Resource not accessible by integration (HTTP 403)")
body = json.load(sys.stdin)["body"] if call.input else ""
if len(body) > 65_536:
    sys.exit("gh: Body is too long (HTTP 422)")

if endpoint == "user":
    print(json.dumps(state["user"]))
elif (call.method, endpoint) == ("GET", COMMENTS):
    for start in range(0, len(comments) + 1 if call.paginate else 1, PAGE):
        print(json.dumps(comments[start : start + PAGE]), end="")
elif (call.method, endpoint) == ("POST", COMMENTS):
    comments.append({"id": len(comments), "user": state["user"], "body": body})
elif call.method == "PATCH" and endpoint.startswith("repos/harbour/agents/issues/comments/"):
    comments[int(endpoint.rpartition("/")[2])]["body"] = body
else:
    sys.exit("gh: Not Found (HTTP 404)")
state["writes"] += call.method != "GET"
file.write_text(json.dumps(state))
