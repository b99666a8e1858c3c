<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="3" columns="3">
 <image source="sheet.png" trans="ff00ff" width="24" height="8"/>
 <tile id="0" type="rock"><properties><property name="solid" type="bool" value="true"/><property name="worth" type="int" value="5"/></properties></tile>
 <tile id="1"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
 <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="1" duration="200"/></animation></tile>
</tileset>
