<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="quarry" tilewidth="16" tileheight="16" tilecount="36" columns="6">
 <image source="tiles.png" width="96" height="96"/>
 <tile id="16"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="17"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="18"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="19"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="20"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="21"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="22" type="cracked"/>
 <tile id="23"><properties><property name="one_way" type="bool" value="true"/><property name="shadow" type="bool" value="false"/></properties><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="24" type="spikes"><properties><property name="sensor" type="bool" value="true"/><property name="shadow" type="bool" value="false"/></properties><objectgroup><object id="1" x="1" y="11" width="14" height="5"/></objectgroup></tile>
 <tile id="28" type="start"/>
 <tile id="29" type="beetle"><properties><property name="speed" type="float" value="24"/></properties></tile>
 <tile id="30" type="bat"><properties><property name="range" type="float" value="90"/></properties></tile>
 <tile id="31" type="gem"/>
 <tile id="32" type="crate"/>
 <tile id="33" type="lantern"/>
 <tile id="34" type="cart"/>
 <tile id="35" type="sign"/>
</tileset>
