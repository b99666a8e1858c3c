<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="20" tileheight="20" tilecount="16" columns="8">
 <image source="tiles.png" width="160" height="40"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="200"/>
   <frame tileid="6" duration="300"/>
   <frame tileid="5" duration="200"/>
   <frame tileid="7" duration="300"/>
  </animation>
 </tile>
</tileset>
