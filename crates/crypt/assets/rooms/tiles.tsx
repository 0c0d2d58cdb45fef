<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="crypt" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="tiles.png" width="128" height="64"/>
 <tile id="0" type="wall"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="wall"/>
 <tile id="3" type="wall"/>
 <tile id="4" type="wall"/>
 <tile id="5" type="wall"/>
 <tile id="6" type="wall"/>
 <tile id="7" type="wall"/>
 <tile id="8" type="wall"><properties><property name="lit" type="bool" value="true"/></properties><animation><frame tileid="8" duration="130"/><frame tileid="9" duration="130"/><frame tileid="10" duration="130"/></animation></tile>
 <tile id="9" type="wall"/>
 <tile id="10" type="wall"/>
 <tile id="11" type="floor"/>
 <tile id="12" type="floor"/>
 <tile id="13" type="floor"/>
 <tile id="14" type="floor"/>
 <tile id="15" type="cracked"/>
 <tile id="16" type="pit"/>
 <tile id="17" type="door"/>
 <tile id="18" type="spikes"><properties><property name="first" type="int" value="1"/><property name="last" type="int" value="3"/></properties></tile>
 <tile id="19" type="wooden"/>
 <tile id="20" type="iron"/>
 <tile id="21" type="hero"><properties><property name="facing" value="up"/></properties></tile>
 <tile id="22" type="hero"><properties><property name="facing" value="right"/></properties></tile>
 <tile id="23" type="hero"><properties><property name="facing" value="down"/></properties></tile>
 <tile id="24" type="hero"><properties><property name="facing" value="left"/></properties></tile>
</tileset>
