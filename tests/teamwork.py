"""What people do about a toolset, for the tests to share."""

from toolstudio.services.review import comments, inbox, releases

DESCRIPTION = "/definition/description"


def threads(person, toolset):
    return comments.list_threads(person.access(toolset))


def comment(person, toolset, pointer=DESCRIPTION, body="Hm.", **form):
    """Starts a thread on the first tool, and returns its address."""
    owner = person.ids(toolset)[0]
    person.send(f"{toolset}/threads", owner=owner, pointer=pointer, body=body, **form)
    return f"{toolset}/threads/{threads(person, toolset)[-1].id}"


def last_comment(person, toolset):
    return f"{toolset}/comments/{threads(person, toolset)[-1].comments[-1].id}"


def accept(person, toolset, *comments, **form):
    """`comments` are the addresses or the ids of suggestions."""
    ids = [each.split("/")[-1] for each in comments]
    return person.post(f"{toolset}/suggestions/accept", suggestion=ids, **form)


def propose(person, toolset, *reviewers, **form):
    person.send(f"{toolset}/review", reviewer=[each.user.id for each in reviewers], **form)


def decide(person, toolset, approves=True, **form):
    form = {"draft_version": person.draft_version(toolset), "approves": approves} | form
    return person.post(f"{toolset}/review/decision", **form)


def release(person, toolset, version="1.0.0", **form):
    form = {"draft_version": person.draft_version(toolset), "version": version} | form
    return person.post(f"{toolset}/releases", **form)


def obstacles(person, toolset):
    return list(map(str, releases.candidate(person.access(toolset)).obstacles))


def waiting(person):
    return [str(item.reason) for item in inbox.waiting_for(person.database, person.user)]
