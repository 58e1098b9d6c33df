"""Every feature's routes. No address matches two routes, so their order does not matter."""

from toolstudio.web.account.routes import router as account
from toolstudio.web.api_reference.routes import router as api_reference
from toolstudio.web.bulk.routes import router as bulk
from toolstudio.web.comments.routes import router as comments
from toolstudio.web.editor.live_routes import router as live
from toolstudio.web.editor.routes import router as editor
from toolstudio.web.editor.save_routes import router as saving
from toolstudio.web.exports.routes import router as exports
from toolstudio.web.hints.routes import router as hints
from toolstudio.web.history.routes import router as history
from toolstudio.web.home.routes import router as home
from toolstudio.web.imports.routes import router as imports
from toolstudio.web.manual.routes import router as manual
from toolstudio.web.mock.routes import router as mock
from toolstudio.web.model_drafts.routes import router as model_drafts
from toolstudio.web.model_settings.routes import router as model_settings
from toolstudio.web.new_toolset.routes import router as new_toolset
from toolstudio.web.overview.routes import router as overview
from toolstudio.web.people.routes import router as people
from toolstudio.web.preferences.routes import router as preferences
from toolstudio.web.previews.routes import router as previews
from toolstudio.web.profiles.routes import router as profiles
from toolstudio.web.prompts.routes import router as prompts
from toolstudio.web.redesign.routes import router as redesign
from toolstudio.web.releases.routes import router as releases
from toolstudio.web.replace.routes import router as replace
from toolstudio.web.reviews.routes import router as reviews
from toolstudio.web.rules.routes import router as rules
from toolstudio.web.runs.routes import router as runs
from toolstudio.web.savings.routes import router as savings
from toolstudio.web.settings.routes import router as settings
from toolstudio.web.shaping.routes import router as shaping
from toolstudio.web.sharing.routes import router as sharing
from toolstudio.web.signin.routes import router as signin
from toolstudio.web.sso.routes import router as sso
from toolstudio.web.suggestions.routes import router as suggestions
from toolstudio.web.team.routes import router as team
from toolstudio.web.tools.routes import router as tools
from toolstudio.web.try_call.routes import router as try_call
from toolstudio.web.webhooks.routes import router as webhooks
from toolstudio.web.work_list.routes import router as work_list

ROUTERS = (
    account,
    api_reference,
    bulk,
    comments,
    editor,
    exports,
    hints,
    history,
    home,
    imports,
    live,
    manual,
    mock,
    model_drafts,
    model_settings,
    new_toolset,
    overview,
    people,
    preferences,
    previews,
    profiles,
    prompts,
    redesign,
    releases,
    replace,
    reviews,
    rules,
    runs,
    saving,
    savings,
    settings,
    shaping,
    sharing,
    signin,
    sso,
    suggestions,
    team,
    tools,
    try_call,
    webhooks,
    work_list,
)
