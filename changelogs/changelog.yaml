---
ancestor: null
releases:
  0.1.0:
    release_date: "2026-12-31"
    changes:
      release_summary: >-
        The first release. It creates, scales, stops, snapshots, diagnoses, repairs and destroys clusters.
        Cluster records, snapshots, libvirt metadata and the cache each have format 1.
