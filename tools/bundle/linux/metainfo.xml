<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.triad_lantern.game</id>
  <name>Triad Lantern</name>
  <summary>Sic Bo for free fictional points, alone or on a home network</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Triad Lantern authors</developer_name>
  <description>
    <p>
      Practise alone, or let 2 to 8 people on a home network share three dice that none of them
      controls. Every game leaves a signed transcript that anyone can check and replay.
    </p>
    <p>There is no money, no account and no server.</p>
  </description>
  <launchable type="desktop-id">triad-lantern.desktop</launchable>
  <provides>
    <binary>lantern</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="money-gambling">moderate</content_attribute>
  </content_rating>
  <releases>
    <release version="$version" date="$day"/>
  </releases>
</component>
