<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="16" tileheight="16" tilecount="12" columns="12">
 <image source="../../../examples/levels/dungeon.png" width="192" height="16"/>
 <tile id="2" type="Player"/>
 <tile id="4" type="Key">
  <properties>
   <property name="color" value="red"/>
  </properties>
 </tile>
</tileset>
