<cif>
  <data>
    <movestyle identifier=":BadMove"><foreground>CC0000</foreground></movestyle>
  </data>
  <game>
    <info>
      <head>
        <flags><annotated/><recursive/></flags>
        <characteristics>
          <gamedate>2020-03-05</gamedate><result>0-1</result><round>2</round>
        </characteristics>
        <event><location>Kassel</location><title>Club night</title></event>
        <white>
          <name>Adler, Eva</name>
          <rating><score identifier="Elo" organization=":FIDE">1500</score></rating>
        </white>
        <black><name>Brandt, Tom</name></black>
        <time><mode>blitz</mode><control>300+2</control></time>
      </head>
      <moveinfo><table content="elapsedmovetime">2,1.5,4,0.8</table></moveinfo>
    </info>
    <moves>
      f2f3 e7e5 g2g4 $2 <post lang="*">Too loose.</post> <var>e2e4</var> d8h4
    </moves>
  </game>
  <info>
    <version>1.0</version>
    <creator>:PGN</creator>
    <created>2020-03-05 21:00:00</created>
    <content>One game</content>
  </info>
</cif>
