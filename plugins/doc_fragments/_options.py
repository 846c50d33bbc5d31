# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The documentation of the variables that each of the roles' modules takes as options."""

from __future__ import annotations

import json

from ..module_utils._model import options
from ..module_utils._model.interfaces import MODULES
from ..module_utils._model.variables import VARIABLES


class ModuleDocFragment:
    """Has one fragment for each module, under the module's name in capitals."""

    def __init__(self) -> None:
        for module, names in MODULES.items():
            listed = {name: options.docs_of(VARIABLES[name]) for name in names}
            setattr(self, module.upper(), json.dumps({"options": listed}))
