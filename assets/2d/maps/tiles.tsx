<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="tiles.png" width="256" height="128"/>
 <tile id="0" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="1" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="2" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="3" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="4" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="5" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="6" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="7" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="8" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="9" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="10" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="11" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="12" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="13" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="14" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="15" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="16" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="17" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="18" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="19" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="20" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="21" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="22" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="23" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="24" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="25" type="ground">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="26" type="slope">
  <objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup>
 </tile>
 <tile id="27" type="slope">
  <objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="28" type="slope">
  <objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup>
 </tile>
 <tile id="29" type="slope">
  <objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="30" type="slope">
  <objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="31" type="slope">
  <objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="32" type="stone">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="33" type="crate">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup>
 </tile>
 <tile id="34" type="plank">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"></object></objectgroup>
 </tile>
 <tile id="35" type="plank">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"></object></objectgroup>
 </tile>
 <tile id="36" type="plank">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"></object></objectgroup>
 </tile>
 <tile id="37" type="spikes">
  <objectgroup draworder="index"><object id="1" x="1" y="9" width="14" height="7"></object></objectgroup>
 </tile>
 <tile id="41" type="water">
  <animation><frame tileid="41" duration="160"/><frame tileid="42" duration="160"/><frame tileid="43" duration="160"/><frame tileid="44" duration="160"/></animation>
 </tile>
 <tile id="45" type="water">
  <animation><frame tileid="45" duration="160"/><frame tileid="46" duration="160"/><frame tileid="47" duration="160"/><frame tileid="48" duration="160"/></animation>
 </tile>
 <tile id="49" type="torch">
  <animation><frame tileid="49" duration="160"/><frame tileid="50" duration="160"/><frame tileid="51" duration="160"/><frame tileid="52" duration="160"/></animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="edge" tile="1">
   <wangcolor name="Earth" color="#a5663f" tile="0" probability="1"/>
   <wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="2" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="4" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="5" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="7" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="11" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
