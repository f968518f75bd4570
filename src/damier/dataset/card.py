"""The dataset card, from whose header Hugging Face learns the splits."""

import hashlib
import shlex
from dataclasses import replace
from pathlib import PurePath

import pyarrow as pa

from damier.core.options import Options
from damier.core.source import Source
from damier.dataset.manifest import Manifest
from damier.dataset.options import Splits

NAME = "README.md"

_CARD = """\
---
tags:
- puzzles
- synthetic
configs:
- config_name: default
  description: "{digest}"
  data_files:
{files}
---

# {count:,}{solved} {kind} puzzles

No puzzle appears twice, in one split or in two. Damier {release} makes the same
rows again with:

```sh
{command}
```

| Split | Rows |
|---|---:|
{counts}

| Column | Type |
|---|---|
{columns}

`manifest.json` lists the options, and each shard with its SHA-256.
"""


def card(manifest: Manifest, options: Options, schema: pa.Schema) -> str:
    """Return the card of a finished dataset."""
    counts, content = manifest.counts, manifest.content
    # The folders of the user's machine have no place in a card that is published.
    files = {
        name: Source(PurePath(value.name).name, value.data)
        for name, value in vars(options).items()
        if isinstance(value, Source)
    }
    words = [
        *("damier", "dataset", manifest.kind, *replace(options, **files).words()),
        *content.words(),
        # Or the command would take the language of whoever runs it.
        *["--lang", "en"] * (content.prompts and content.lang == "en"),
        *("--count", manifest.count, "--split", Splits().spell(manifest.split)),
        *("--seed", manifest.seed, "-o", "DIR"),
    ]
    return _CARD.format(
        **vars(manifest),
        solved="" if content.unsolvable else " solved",
        # Hugging Face keys its cache on this header, which must differ as the rows do.
        digest=hashlib.sha256(manifest.to_bytes()).hexdigest(),
        # It also refuses a split without rows.
        files="\n".join(
            f'  - split: "{name}"\n    path: "{name}/*.parquet"'
            for name, rows in counts.items()
            if rows
        ),
        command=shlex.join(map(str, words)),
        counts="\n".join(f"| {name} | {rows:,} |" for name, rows in counts.items()),
        columns="\n".join(f"| `{each.name}` | `{each.type}` |" for each in schema),
    )
