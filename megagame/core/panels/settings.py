"""House rules."""

from megagame.core.kit.panel import Data, Look, panel


@panel("core/settings")
def settings(look: Look) -> Data:
    listed = look.scene.system.settings
    # What turns a whole feature on comes first, with its own rules once it is on.
    features = {each.under for each in listed if each.under}
    shown = [each for each in listed if each.under is None or look.scene.setting(each.under)]
    shown.sort(key=lambda each: (each.under or each) not in features)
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
            for each in shown
        ],
    }
