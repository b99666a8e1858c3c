<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="20" tileheight="20" tilecount="9" columns="9">
 <image source="tiles.png" width="180" height="20"/>
</tileset>
