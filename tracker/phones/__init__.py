"""The players' page, served from the GM's own process. Nothing here is loaded until `invite`."""
