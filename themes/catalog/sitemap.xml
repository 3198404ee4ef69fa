{# Empty, so that MkDocs writes none: the plugin writes one that lists the catalogue too, without dates. #}
