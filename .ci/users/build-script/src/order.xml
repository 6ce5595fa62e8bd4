<order><count>3</count><count>4</count></order>
