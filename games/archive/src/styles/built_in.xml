<!-- Every colour here can be read on a light and on a dark background. -->
<data>
  <movestyle identifier=":Mainline"><fontstyle>bold</fontstyle></movestyle>
  <movestyle identifier=":Variation"><fontsize>90</fontsize></movestyle>
  <movestyle identifier=":GoodMove"><foreground>2E9E4F</foreground></movestyle>
  <movestyle identifier=":BadMove"><foreground>E03C31</foreground></movestyle>
  <movestyle identifier=":DubiousMove"><foreground>C77C02</foreground></movestyle>
  <movestyle identifier=":InterestingMove"><foreground>3580E4</foreground></movestyle>
  <movestyle identifier=":Novelty"><fontstyle>underline</fontstyle></movestyle>
  <movestyle identifier=":IllegalMove">
    <fontstyle>strikethrough</fontstyle><foreground>B74DD1</foreground>
  </movestyle>
  <movestyle identifier=":InvalidMove">
    <fontstyle>strikethrough</fontstyle><fontstyle>italic</fontstyle><foreground>B74DD1</foreground>
  </movestyle>
</data>
