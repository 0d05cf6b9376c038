from megagame.core.kit.command import Slow, command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Text
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Source, Upload
from megagame.core.packs import laying, sources, uploads
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import BadPack, fingerprint


def _read(scene: Scene, upload: str, over: str) -> CheckedPack:
    if (found := Upload.objects.filter(pk=upload, game=scene.game).first()) is None:
        raise Refused("That upload is gone, or is for another game. Upload the file again.")
    return sources.for_game(scene.game, *uploads.unstash(found))


@Slow(_read, reads=[Source])
@command("pack.import", upload=Text(14), over=Text(16, optional=True))
def import_pack(act: Act, upload: str, over: str) -> str:
    """Correct this game's cards, seats and settings from an organiser's upload, all or nothing."""
    pack = act.worked
    # Where play itself changes the pack, any move may have.
    if pack is None or (act.system.as_played and pack.base != sources.of(act.game)):
        pack = _read(act, upload, over)
    if over and over != fingerprint(pack.base):
        raise Refused("Someone changed the pack at the same moment. Look again.")
    try:
        return laying.apply(act, pack)
    except BadPack as bad:
        raise Refused(str(bad)) from bad
