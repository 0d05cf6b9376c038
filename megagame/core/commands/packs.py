from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Text
from megagame.core.kit.scene import Act
from megagame.core.models import Upload
from megagame.core.packs import laying, sources, uploads
from megagame.decks.sheet import BadPack, fingerprint


@command("pack.import", upload=Text(14), over=Text(16, optional=True))
def import_pack(act: Act, upload: str, over: str) -> str:
    """Correct this game's cards, seats and settings from an organiser's upload, all or nothing."""
    if (found := Upload.objects.filter(pk=upload, game=act.game).first()) is None:
        raise Refused("That upload is gone, or is for another game. Upload the file again.")
    pack = sources.for_game(act.game, *uploads.unstash(found))
    if over and over != fingerprint(pack.base):
        raise Refused("Someone changed the pack at the same moment. Look again.")
    try:
        return laying.apply(act, pack)
    except BadPack as bad:
        raise Refused(str(bad)) from bad
