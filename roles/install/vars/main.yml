---
__install_resolved: >-
  {{ __install_release | dict2items
     | selectattr('key', 'in', ['version', 'digest', 'pullspec', 'distribution', 'architecture', 'msg', 'remedy'])
     | items2dict }}
