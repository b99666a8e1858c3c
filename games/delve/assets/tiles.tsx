<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="208" columns="16">
 <image source="tiles.png" width="256" height="208"/>
 <tile id="64">
  <animation>
   <frame tileid="64" duration="600"/>
   <frame tileid="80" duration="600"/>
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="600"/>
   <frame tileid="81" duration="600"/>
  </animation>
 </tile>
 <tile id="66">
  <animation>
   <frame tileid="66" duration="600"/>
   <frame tileid="82" duration="600"/>
  </animation>
 </tile>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="600"/>
   <frame tileid="83" duration="600"/>
  </animation>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="600"/>
   <frame tileid="84" duration="600"/>
  </animation>
 </tile>
 <tile id="69">
  <animation>
   <frame tileid="69" duration="600"/>
   <frame tileid="85" duration="600"/>
  </animation>
 </tile>
 <tile id="70">
  <animation>
   <frame tileid="70" duration="600"/>
   <frame tileid="86" duration="600"/>
  </animation>
 </tile>
 <tile id="71">
  <animation>
   <frame tileid="71" duration="600"/>
   <frame tileid="87" duration="600"/>
  </animation>
 </tile>
 <tile id="72">
  <animation>
   <frame tileid="72" duration="600"/>
   <frame tileid="88" duration="600"/>
  </animation>
 </tile>
 <tile id="73">
  <animation>
   <frame tileid="73" duration="600"/>
   <frame tileid="89" duration="600"/>
  </animation>
 </tile>
 <tile id="74">
  <animation>
   <frame tileid="74" duration="600"/>
   <frame tileid="90" duration="600"/>
  </animation>
 </tile>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="600"/>
   <frame tileid="91" duration="600"/>
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="600"/>
   <frame tileid="92" duration="600"/>
  </animation>
 </tile>
 <tile id="77">
  <animation>
   <frame tileid="77" duration="600"/>
   <frame tileid="93" duration="600"/>
  </animation>
 </tile>
 <tile id="78">
  <animation>
   <frame tileid="78" duration="600"/>
   <frame tileid="94" duration="600"/>
  </animation>
 </tile>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="600"/>
   <frame tileid="95" duration="600"/>
  </animation>
 </tile>
 <tile id="152">
  <animation>
   <frame tileid="152" duration="600"/>
   <frame tileid="168" duration="600"/>
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="600"/>
   <frame tileid="169" duration="600"/>
  </animation>
 </tile>
 <tile id="154">
  <animation>
   <frame tileid="154" duration="600"/>
   <frame tileid="170" duration="600"/>
  </animation>
 </tile>
 <tile id="155">
  <animation>
   <frame tileid="155" duration="600"/>
   <frame tileid="171" duration="600"/>
  </animation>
 </tile>
 <tile id="156">
  <animation>
   <frame tileid="156" duration="600"/>
   <frame tileid="172" duration="600"/>
  </animation>
 </tile>
 <tile id="157">
  <animation>
   <frame tileid="157" duration="600"/>
   <frame tileid="173" duration="600"/>
  </animation>
 </tile>
 <tile id="158">
  <animation>
   <frame tileid="158" duration="600"/>
   <frame tileid="174" duration="600"/>
  </animation>
 </tile>
 <tile id="159">
  <animation>
   <frame tileid="159" duration="600"/>
   <frame tileid="175" duration="600"/>
  </animation>
 </tile>
 <tile id="160">
  <animation>
   <frame tileid="160" duration="600"/>
   <frame tileid="176" duration="600"/>
  </animation>
 </tile>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="600"/>
   <frame tileid="177" duration="600"/>
  </animation>
 </tile>
 <tile id="162">
  <animation>
   <frame tileid="162" duration="600"/>
   <frame tileid="178" duration="600"/>
  </animation>
 </tile>
 <tile id="163">
  <animation>
   <frame tileid="163" duration="600"/>
   <frame tileid="179" duration="600"/>
  </animation>
 </tile>
 <tile id="164">
  <animation>
   <frame tileid="164" duration="600"/>
   <frame tileid="180" duration="600"/>
  </animation>
 </tile>
 <tile id="165">
  <animation>
   <frame tileid="165" duration="600"/>
   <frame tileid="181" duration="600"/>
  </animation>
 </tile>
 <tile id="166">
  <animation>
   <frame tileid="166" duration="600"/>
   <frame tileid="182" duration="600"/>
  </animation>
 </tile>
 <tile id="167">
  <animation>
   <frame tileid="167" duration="600"/>
   <frame tileid="183" duration="600"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="road" type="corner" tile="-1">
   <wangcolor name="road" color="#e3b072" tile="-1" probability="1"/>
   <wangtile tileid="17" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="19" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="21" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="23" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="paving" type="corner" tile="-1">
   <wangcolor name="paving" color="#bcc7dc" tile="-1" probability="1"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="meadow" type="corner" tile="-1">
   <wangcolor name="meadow" color="#2c8050" tile="-1" probability="1"/>
   <wangtile tileid="49" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="53" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="water" type="corner" tile="-1">
   <wangcolor name="water" color="#3068c9" tile="-1" probability="1"/>
   <wangtile tileid="65" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="67" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="68" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="69" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="70" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="71" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="72" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="73" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="75" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="76" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="77" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
