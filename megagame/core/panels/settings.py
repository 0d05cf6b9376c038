"""House rules."""

from megagame.core.kit.panel import Data, Look, panel


@panel("core/settings")
def settings(look: Look) -> Data:
    return {
        "over": look.clock.status == "finished",
        "started": look.clock.status != "waiting",
        "settings": [
            {
                "name": each.name,
                "label": each.label,
                "value": look.scene.setting(each),
                "least": each.least,
                "most": each.most,
            }
            for each in look.scene.system.settings
        ],
    }
