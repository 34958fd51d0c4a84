lofx_add_suite(fill . lofx_viewer)
