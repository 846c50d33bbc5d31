"""Variables as the action plugin hands them to a module."""

import dataclasses
import os
from pathlib import Path

import yaml
from ansible.parsing.dataloader import DataLoader
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.variables import Given
from ansible_collections.ocplab.libvirt.plugins.plugin_utils._request import gather

LAB = {
    name.removeprefix("ocplab_"): value
    for name, value in yaml.safe_load(Path(os.environ["OCPLAB_LAB_VARS"]).read_text()).items()
}


def given(**variables):
    """The run has ended already, so that a step called with this leaves no hold behind."""
    gathered = gather({f"ocplab_{name}": value for name, value in variables.items()}, lambda value: value, DataLoader())
    return Given.load(dataclasses.replace(gathered, run=dataclasses.replace(gathered.run, began="ended")).dump())
