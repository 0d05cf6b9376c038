from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Guild, Pass, Webhook


@panel("core/discord")
def discord(look: Look) -> Data:
    # A background job writes the report, so this is built at each roll call.
    look.watch(Guild, Webhook, Pass)
    row = Guild.objects.filter(game=look.game).values_list(
        "aim", "server", "report", "asked", "heard"
    )
    data: Data = {"webhook": Webhook.objects.filter(game=look.game, dead=False).exists()}
    for aim, server, report, asked, heard in row:
        data |= report | {"aim": aim, "server": str(server)}
        data["busy"] = asked > heard or report.get("busy", False)
    return data
