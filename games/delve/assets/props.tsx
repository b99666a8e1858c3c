<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="80" tileheight="68" tilecount="22" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="cottage.png" width="64" height="68"/>
 </tile>
 <tile id="1">
  <image source="hall.png" width="80" height="68"/>
 </tile>
 <tile id="2">
  <image source="smithy.png" width="64" height="68"/>
 </tile>
 <tile id="3">
  <image source="oak.png" width="44" height="52"/>
 </tile>
 <tile id="4">
  <image source="apple_tree.png" width="44" height="52"/>
 </tile>
 <tile id="5">
  <image source="maple.png" width="44" height="52"/>
 </tile>
 <tile id="6">
  <image source="pine.png" width="32" height="52"/>
 </tile>
 <tile id="7">
  <image source="beacon.png" width="32" height="46"/>
 </tile>
 <tile id="8">
  <image source="stall.png" width="52" height="50"/>
 </tile>
 <tile id="9">
  <image source="well.png" width="28" height="36"/>
 </tile>
 <tile id="10">
  <image source="mouth.png" width="56" height="46"/>
 </tile>
 <tile id="11">
  <image source="washing.png" width="48" height="28"/>
 </tile>
 <tile id="12">
  <image source="barrel.png" width="16" height="20"/>
 </tile>
 <tile id="13">
  <image source="crate.png" width="16" height="20"/>
 </tile>
 <tile id="14">
  <image source="anvil.png" width="20" height="18"/>
 </tile>
 <tile id="15">
  <image source="grave.png" width="16" height="20"/>
 </tile>
 <tile id="16">
  <image source="lamp.png" width="12" height="34"/>
 </tile>
 <tile id="17">
  <image source="hay.png" width="24" height="22"/>
 </tile>
 <tile id="18">
  <image source="logs.png" width="24" height="18"/>
 </tile>
 <tile id="19">
  <image source="rock.png" width="18" height="16"/>
 </tile>
 <tile id="20">
  <image source="lily.png" width="12" height="10"/>
 </tile>
 <tile id="21">
  <image source="thatch.png" width="64" height="68"/>
 </tile>
</tileset>
