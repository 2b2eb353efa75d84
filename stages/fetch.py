from pathlib import Path
from typing import Annotated

from typer import Option

from dlm4g import params
from dlm4g.params import presets
from dlm4g.params.sections import VERSION as VERSION_OF_PARAMS
from dlm4g.runtime.console import note
from dlm4g.runtime.files import write_stamped
from dlm4g.runtime.resume import fingerprint
from dlm4g.sources.corpora.download import fetched
from stages.common import PARAMS, read_params, run

VERSION = 1


def fetch(catalogue: Path, out: Path, workspace: Annotated[Path, Option(envvar="DVC_ROOT")] = Path()) -> None:
    """Download the chosen data sets, and fingerprint their files, so that what reads them reruns when they change."""
    if params.read_yaml(PARAMS).get("version") != VERSION_OF_PARAMS:  # DVC looks up the later stages' names in the file
        presets.use(PARAMS, None)
        note(f"{PARAMS} is now in version {VERSION_OF_PARAMS} of its format, with the same meaning")
    p, entries = read_params(), params.read_yaml(catalogue)
    names = [p.data.name, p.cases.data] if Path(p.data.path) == catalogue else [p.cases.data]
    folders = [fetched(entries[name], catalogue, workspace) for name in names if "folder" in entries.get(name, {})]
    for folder in folders:
        if any(path.is_symlink() for path in (folder, folder.parent)):
            note(f"warning: DVC sees no change behind the link to {folder}; after one, run `dvc repro -f -s fetch`")
    write_stamped(out, VERSION, {"fingerprint": fingerprint(None, folders)})


if __name__ == "__main__":
    run(fetch)
