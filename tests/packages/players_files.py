"""What an upgrade and a removal must leave as it is."""


def players_files(home):
    """The content of the player's key, settings and games, wherever they are under `home`."""
    kinds = "**/profile.json", "**/settings.json", "**/transcripts/*.jsonl"
    found = [[*home.glob(kind)] for kind in kinds]
    assert all(found)
    return {path: path.read_bytes() for paths in found for path in paths}
