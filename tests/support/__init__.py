"""What the tests share. They check with virsh, dig and oc, and not with the product's own reports."""
