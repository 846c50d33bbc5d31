"""The examples in the plugins' documentation."""

import importlib

import yaml


def examples(name, kind="modules"):
    return yaml.safe_load(importlib.import_module(f"ansible_collections.ocplab.libvirt.plugins.{kind}.{name}").EXAMPLES)
