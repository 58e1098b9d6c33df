"""The n8n workflow builder."""

from toolstudio.clients.client import WARNING, Client, Limit

_N8N_DOCS = "n8n-workflow 2.44.1", "2027-01"

CLIENT = Client(
    "n8n",
    "n8n",
    (
        Limit("field-name-characters", WARNING, *_N8N_DOCS, ("[A-Za-z0-9_-]{1,64}", False)),
        Limit("ref-not-followed", WARNING, "n8n-io/n8n#25964", "2026-02"),
    ),
)
