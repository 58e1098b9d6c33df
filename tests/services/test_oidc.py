"""The settings of single sign-on, and how each kind of provider's claims are read."""

import pytest

from toolstudio.errors import BadInput
from toolstudio.services.auth.accounts import NAME
from toolstudio.services.auth.identity import Identity
from toolstudio.services.auth.oidc_settings import GOOGLE
from toolstudio.services.config import load_config

OTHER = "https://id.example"
SETTINGS = {"ISSUER": OTHER, "CLIENT_ID": "studio", "CLIENT_SECRET": "kept-secret"}


@pytest.fixture
def load(monkeypatch):
    def with_settings(**changes):
        for name, value in (SETTINGS | changes).items():
            monkeypatch.setenv(f"TOOLSTUDIO_OIDC_{name}", value)
        return load_config().oidc

    return with_settings


def test_settings_come_from_the_environment(load):
    settings = load(ALLOWED_DOMAINS="Work.example, 회사.한국,", CLIENT_SECRET="kept-secret\n")
    assert settings.allowed_domains == {"work.example", "회사.한국"}
    assert (settings.issuer, settings.client_secret.get_secret_value()) == (OTHER, "kept-secret")
    assert load(**dict.fromkeys([*SETTINGS, "ALLOWED_DOMAINS"], "")) is None


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("ISSUER", "", "also needs"),
        ("CLIENT_SECRET", "", "also needs"),
        ("CLIENT_ID", " ", "also needs"),
        ("ISSUER", "http://id.example", "https://"),
        ("ISSUER", "id.example", "https://"),
        ("ISSUER", f"{OTHER}/.well-known/openid-configuration", "Leave out `/.well-known"),
        ("ISSUER", "https://login.microsoftonline.com/common/v2.0", "your own tenant"),
        ("ALLOWED_DOMAINS", "*", "not a domain"),
        ("ALLOWED_DOMAINS", "@work.example", "not a domain"),
        ("DOMAINS", "work.example", "TOOLSTUDIO_OIDC_ALLOWED_DOMAINS"),
    ],
)
def test_a_wrong_setting_is_named(load, name, value, advice):
    with pytest.raises(BadInput, match=f"`TOOLSTUDIO_OIDC_{name}`") as refusal:
        load(**{name: value})
    assert advice in str(refusal.value)
    assert "kept-secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("issuer", "claims", "is_of_domain"),
    [
        (OTHER, {"email_verified": True}, True),
        (OTHER, {"email_verified": "true", "email": "a@WORK.example"}, True),
        (OTHER, {"email_verified": "false"}, False),
        (OTHER, {"email_verified": True, "email": "a@wor\N{KELVIN SIGN}.example"}, False),
        (OTHER, {"email_verified": True, "email": "a@else.example@work.example"}, False),
        (OTHER, {"email_verified": True, "email": ["a@work.example"]}, False),
        (OTHER, {"email_verified": True, "email": "a@else.example", "hd": "work.example"}, False),
        (OTHER, {}, False),
        (OTHER, {"xms_edov": True}, True),
        (OTHER, {"xms_edov": False}, False),
        (OTHER, {"xms_edov": True, "email_verified": False}, False),
        (GOOGLE, {"email_verified": True}, False),
        (GOOGLE, {"email_verified": True, "hd": "work.example"}, True),
    ],
)
def test_a_domain_counts_only_if_the_provider_vouches_for_it(issuer, claims, is_of_domain):
    identity = Identity.of(issuer, {"sub": "1", "email": "a@work.example"} | claims)
    assert (identity.domain == "work.example") == is_of_domain


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"name": "Ada Lovelace"}, "Ada.Lovelace"),
        ({"name": "김 민수 (개발팀)"}, "김민수"),
        ({"name": "\u1100\u1175\u11b7/개발팀"}, "김"),
        ({"name": "Min-su <b>"}, "Min-su.b"),
        ({"name": "🙂", "preferred_username": "mina@work.example"}, "mina"),
        ({"name": 7, "email": "mina.kim@work.example"}, "mina.kim"),
        ({"name": "a " * 40}, "a." * 13 + "a"),
        ({}, "user"),
    ],
)
def test_any_name_becomes_one_that_can_be_mentioned(claims, name):
    assert Identity.of(OTHER, {"sub": "1"} | claims).name == name
    assert NAME.fullmatch(f"{name}_999")
